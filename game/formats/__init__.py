"""Reading, checking and writing files, for every kind of file alike.

A TOML file goes from bytes to text (`reading`), to data (`toml_syntax`, `documents`), and then to
records (`validation`, `collector`). What is wrong with it is a list of `problems`. `data` and
`overrides` change it. `folders` and `library` say where files are, and `writing`, `overwriting`
and `locking` save them safely.
"""
