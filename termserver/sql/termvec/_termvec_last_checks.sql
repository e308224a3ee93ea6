-- The guards that need the term's own text. They are run only on a first match that has passed the others.
create or replace function _termvec_last_checks(
    model stored_model, phrase text, reading _termvec_phrase_row, term_id integer
)
returns text[]
language plpgsql stable parallel safe as $$
declare
    named stored_term := (select t from stored_term t where t.release_id = model.release_id and t.id = term_id);
    typed text := normalise(phrase);
    said text[] := _termvec_spellings(reading.words);
    tokens text[] := _termvec_tokens(named.term);
    numeral constant text := '^(?:i|iv|v|vi|xi)(?= )';
    past constant text := '\m(had|was|were|been)\M';  -- Reading drops these as fillers.
    signs text[] := _termvec_sign_flags(replace(phrase, '?', ''), named.term);  -- That one has been read.
begin
    if signs <> '{}' then
        return signs;
    elsif typed ~ past and named.normalised !~ past then
        return '{history}';
    -- "Patient has a hepatitis" is not hepatitis A.
    elsif said[1] = 'a' and tokens[1] <> 'a' then
        return '{number}';
    elsif _termvec_are_opposites(said, tokens) then
        return '{opposite}';
    -- In front, a Roman numeral is seldom one: "IV infusion" is not four infusions, nor "V tach" a fifth.
    elsif substring(typed from numeral) <> all (tokens)
        or substring(named.normalised from numeral) <> all (_termvec_tokens(phrase))
    then
        return '{number}';
    elsif _termvec_is_linked_otherwise(typed, reading, named) then
        return '{word_order}';
    elsif _termvec_has_risky_repair(reading.words, tokens) then
        return '{spelling}';
    -- A plural alone often names a class: lactate is one of the Lactates.
    elsif cardinality(said) = 1 and named.normalised = replace(typed, ' ', '') || 's' then
        return '{loose_synonym}';
    elsif _termvec_may_be_abbreviation(model, phrase, typed, reading.words, named) then
        return '{abbreviation}';
    end if;
    return '{}';
end
$$;
