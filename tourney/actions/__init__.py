"""Every write, as a verb. An action locks its event, checks, writes, logs and queues its mail."""
