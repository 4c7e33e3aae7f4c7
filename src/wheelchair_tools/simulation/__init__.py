"""What the array would hear: rooms, noise fields and labelled scenes."""
