from tests.helpers import python


def test_importing_without_the_extra_says_what_to_install():
    done = python("-c", "import sys; sys.modules['pettingzoo'] = None; import euchre.rl")
    assert done.stderr.endswith('euchre.rl needs PettingZoo: pip install "euchre[rl]"\n')
