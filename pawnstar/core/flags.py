"""What kind of build this is.

These are the values of the source. The build compiles a copy of this file with its own values,
and mypyc treats them as constants, so a branch on one costs nothing.
"""

from typing import Final

COMPILED: Final[bool] = False
COUNTING: Final[bool] = True
