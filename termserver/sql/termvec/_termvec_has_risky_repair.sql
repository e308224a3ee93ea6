-- Whether a word that the terminology lacks was taken for one of a term's, and may be a real word instead.
create or replace function _termvec_has_risky_repair(words _termvec_word_row[], named text[])
returns boolean
language plpgsql immutable parallel safe as $$
declare
    typed _termvec_word_row;
    repair text;
begin
    <<each_word>>
    foreach typed in array words loop
        continue when typed.is_known or typed.is_aside;
        foreach repair in array coalesce(typed.stands_for, '{}') loop
            continue each_word when (repair = any (named) or cardinality(typed.stands_for) = 1)
                and _termvec_is_harmless_slip(typed.word, repair);
        end loop;
        return true;
    end loop;
    return false;
end
$$;
