"""All the SQL: the engine, the tables, and a module for each kind of state."""
