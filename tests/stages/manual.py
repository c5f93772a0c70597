"""The variants that docs/variants.md defines, so that the tests use the manual's own code."""

from tests.test_docs import python_blocks

for _, code in python_blocks("docs/variants.md"):
    if any(f"class {name}(" in code for name in ("NoBowers", "Conceding", "Swapping", "JumpBids")):
        exec(code)
