"""The command line, the Flask factory, the worker, the demo and the tools that an operator runs."""
