//! Storing simulated participants.
