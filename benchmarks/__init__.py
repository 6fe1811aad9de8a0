"""Run each as a module from the top of the repository: see docs/performance.md."""
