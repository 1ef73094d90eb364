//! Listing the participant's languages, and saving one for a site to correct.
