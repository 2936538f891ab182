"""What figures can do and what they can be under, each a record beside its function."""
