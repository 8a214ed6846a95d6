"""Everything that is kept: the SQLite database, pictures and backups, all in one data folder."""
