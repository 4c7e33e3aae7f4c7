"""The `wheelchair-voice` command: its arguments, and which module runs each subcommand."""
