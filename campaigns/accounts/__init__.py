"""A person's own account, or a guest's lack of one."""
