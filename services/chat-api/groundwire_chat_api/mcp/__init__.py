"""Search and chat as tools, for agents that speak the Model Context Protocol."""
