"""The army builder's screens (A12): the list of armies, and the builder of one."""
