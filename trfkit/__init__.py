"""Pair chess tournaments by FIDE's rules, and check that a report or a program follows them.

`__init__.pyi` lists the public names. None may be the name of a subpackage, such as `standings`,
since importing that would replace it.
"""

import lazy_loader

__version__ = "0.2.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
