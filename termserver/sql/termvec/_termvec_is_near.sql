-- Whether the best candidate is worth a coder's look. It must be nearer where no word is known and some word
-- could not even be guessed at.
create or replace function _termvec_is_near(phrase _termvec_phrase_row, best _candidate_row)
returns boolean
language sql immutable parallel safe
return coalesce(best.score >= 0.75 or best.score >= 0.4 and (
    'unexplained_words' <> all (best.flags) or exists (select from unnest(phrase.words) w where w.is_known)
), false);
