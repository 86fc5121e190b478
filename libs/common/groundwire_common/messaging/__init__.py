"""Events from the outbox to their handlers, directly or through Kafka."""
