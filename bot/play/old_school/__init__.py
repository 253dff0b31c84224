"""B/X's rolls: attacks, saves, ability checks, morale, loyalty, reactions and initiative."""
