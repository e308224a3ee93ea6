-- The guards that need the term's own text. They are run only on a first match that has passed the others.
create or replace function _termvec_last_checks(
    model stored_model, phrase text, reading _termvec_phrase_row, term_id integer
)
returns text[]
language plpgsql stable parallel safe as $$
declare
    cause constant text := '\m(?:due to|secondary to|caused by|debid[oa] a)\M(.*)';
    named stored_term := (select t from stored_term t where t.release_id = model.release_id and t.id = term_id);
    typed text := normalise(phrase);
    said text[] := array(select w.word from unnest(reading.words) w);
begin
    if _termvec_are_opposites(said, _termvec_tokens(named.term)) then
        return '{opposite}';
    -- A sum of words cannot tell "A due to B" from "B due to A".
    elsif said[1] = any (_termvec_tokens(substring(lower(named.term) from cause)))
        and said[1] <> all (_termvec_tokens(substring(lower(phrase) from cause)))
    then
        return '{opposite}';
    -- A plural alone often names a class: lactate is one of the Lactates.
    elsif cardinality(said) = 1 and named.normalised = replace(typed, ' ', '') || 's' then
        return '{loose_synonym}';
    -- Spelling rules are for words: two acronyms that differ by an A or an S are not the same.
    elsif btrim(phrase) ~ '^[A-Z]{2,5}$' and (named.term ~ '^[A-Z]+$' or _termvec_tokens(phrase) <> array[typed]) then
        return '{abbreviation}';
    -- With no sure word beside it, "park" need not be short for anything.
    elsif not exists (
        select from unnest(reading.words) w where (w.is_known and w.stands_for is null) or length(w.word) > 5
    ) then
        return '{abbreviation}';
    -- An acronym that the terminology uses, but only for other concepts.
    elsif typed ~ '^[a-z]{2,5}$' and typed <> all (said) and exists (
        select from termvec_word w
        where w.release_id = model.release_id and w.model_id = model.id and w.word = typed and w.concepts > 0
    ) and not exists (
        select from stored_term t
        where t.release_id = model.release_id and t.concept_id = named.concept_id
          and typed = any (string_to_array(t.normalised, ' '))
    ) then
        return '{abbreviation}';
    end if;
    return '{}';
end
$$;
