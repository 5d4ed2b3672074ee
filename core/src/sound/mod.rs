//! What the logic asks of the mixer.
