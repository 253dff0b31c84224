"""Starting and running a fight, its rolls, and applying their wounds."""
