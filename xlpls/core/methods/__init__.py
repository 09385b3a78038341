"""The regression methods, one to a file."""

from xlpls.core.methods.kernel import KERNEL
from xlpls.core.methods.method import Method
from xlpls.core.methods.pcr import PCR
from xlpls.core.methods.simpls import SIMPLS

__all__ = ["KERNEL", "METHODS", "PCR", "PLS_METHODS", "SIMPLS", "Method"]

METHODS: dict[str, Method] = {method.name: method for method in (KERNEL, SIMPLS, PCR)}
PLS_METHODS = {name: method for name, method in METHODS.items() if method.guided_by_y}
