"""The battle screen, with its panels and its tools for answering."""
