"""The guided `setup`, from a mounted array to a config file."""
