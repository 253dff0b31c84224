"""What every command needs: the client, the store, the cards and the way out to Discord."""
