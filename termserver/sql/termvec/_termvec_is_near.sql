-- Whether the best candidate is worth a coder's look.
create or replace function _termvec_is_near(phrase _termvec_phrase_row, best _candidate_row)
returns boolean
language sql immutable parallel safe
return coalesce(best.score >= 0.4, false);
