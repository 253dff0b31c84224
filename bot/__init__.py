"""The machinery that every command needs: the client, interactions, cards and the store."""
