"""The engine: the only code that touches the slots of a state or a view.

mypyc compiles most of it where there is a C compiler. What a hook or a stage answers is typed `Any`
here, since compiled code would refuse a list for a tuple where interpreted code does not.
"""
