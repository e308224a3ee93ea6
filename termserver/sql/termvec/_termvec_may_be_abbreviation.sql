-- Whether a phrase that reads like a term may be short for something else. `typed` is its normalised form.
create or replace function _termvec_may_be_abbreviation(
    model stored_model, phrase text, typed text, words _termvec_word_row[], named stored_term
)
returns boolean
language plpgsql stable parallel safe as $$
declare
    word _termvec_word_row;
    has_sure_word boolean := false;
begin
    foreach word in array words loop
        has_sure_word := has_sure_word or (word.is_known and word.stands_for is null) or length(word.word) > 5;
    end loop;
    if not has_sure_word then  -- With none beside it, "park" need not be short for anything.
        return true;
    elsif length(typed) not between 2 and 5 or typed !~ '^[a-z]+$' then
        return false;
    -- Spelling rules are for words: two acronyms that differ by an A or an S are not the same.
    elsif btrim(phrase) ~ '^[A-Z]+$' and (named.term ~ '^[A-Z]+$' or _termvec_tokens(phrase) <> array[typed]) then
        return true;
    end if;
    -- An acronym that the terminology uses, but only for other concepts.
    return typed <> all (_termvec_spellings(words))
        and exists (
            select from termvec_word w
            where w.release_id = model.release_id and w.model_id = model.id and w.word = typed and w.concepts > 0)
        and not _termvec_has_name_with(named, '(^| )' || typed || '( |$)');
end
$$;
