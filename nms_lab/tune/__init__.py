"""The Tune page: settings judged on a whole set of photos."""
