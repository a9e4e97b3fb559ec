"""The code of the scripts.

Python compiles a whole file before it runs the first line. So this file and the scripts that import
it use no syntax that an old Python lacks. Then it can print the message below.
"""

import os
import sys

OLDEST = (3, 10)

if sys.version_info < OLDEST:
    versions = OLDEST + sys.version_info[:2]
    message = ": needs Python {}.{} or later, but this is Python {}.{}\n".format(*versions)
    sys.stderr.write(os.path.basename(sys.argv[0]) + message)
    sys.exit(2)
