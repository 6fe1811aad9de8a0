"""The implementations of the stages. All give the same detections."""
