"""The file: its sessions, templates, schema, migrations and measures."""
