"""The lexicon's files: a model-labelled folder for each language, and those that users bring. See docs/lexicon.md."""
