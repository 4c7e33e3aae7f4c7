"""The six nodes as a whole: how they are started, kept running and shown."""
