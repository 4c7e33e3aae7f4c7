"""`wheelchair-voice practice`: a simulated chair, driven through any one microphone."""
