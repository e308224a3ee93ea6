-- Whether the best candidate is worth a coder's look. A phrase without one known word is not when the guesses
-- at its words do not even lead to the same concept.
create or replace function _termvec_is_near(phrase _termvec_phrase_row, best _candidate_row)
returns boolean
language plpgsql immutable parallel safe as $$
declare
    word _termvec_word_row;
    has_known boolean := false;
    are_all_guessed boolean := true;
begin
    foreach word in array phrase.words loop
        has_known := has_known or word.is_known;
        are_all_guessed := are_all_guessed and word.stands_for is not null;
    end loop;
    return coalesce(case
        when best.score < 0.5 and best.confidence < 0.05 then false
        when has_known then best.score >= 0.35
        when cardinality(phrase.words) = 1 then best.score >= 0.45
        when 'unexplained_words' <> all (best.flags) then best.score >= 0.45
        else best.score >= 0.45 and best.confidence >= 0.5 and are_all_guessed
    end, false);
end
$$;
