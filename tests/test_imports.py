import sys

from tests.helpers import python


def test_importing_euchre_loads_only_its_two_dependencies_and_the_standard_library():
    script = "import sys; old = set(sys.modules); import euchre; print(*set(sys.modules) - old)"
    loaded = {name.partition(".")[0] for name in python("-c", script, check=True).stdout.split()}
    assert "euchre" in loaded
    assert loaded - sys.stdlib_module_names <= {"euchre", "attr", "attrs", "typing_extensions"}
