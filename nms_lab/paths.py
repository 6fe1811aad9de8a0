"""Where the app's files are: at the top of a clone, or inside the package once installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent
LESSONS = PACKAGE / "lessons"
SAMPLE_DATA = SITE / "sample_data"
