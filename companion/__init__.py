"""The application: rules, storage, the table, the daemon and its commands."""
