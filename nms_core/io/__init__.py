"""Reading and writing users' files. Nothing in a file is ever executed."""

import zipfile

from zlib_ng import zlib_ng

# An .npz is a zip, and zlib-ng packs and unpacks a capture's runs of zeros about ten times as fast
# as zlib. `zipfile` has no option for it. The public functions never import this package.
vars(zipfile).update(zlib=zlib_ng, crc32=zlib_ng.crc32)
