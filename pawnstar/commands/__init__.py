"""The sub-commands of `pawnstar`. Each module has `add_arguments(parser)` and `run(arguments)`."""
