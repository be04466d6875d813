"""Turns raw text into tokens: spaCy, UDPipe and the Arabic analyser."""
