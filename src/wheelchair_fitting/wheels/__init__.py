"""`wheelchair-voice fit-wheels`: what power does to a chair with a Sabertooth or Roboteq."""
