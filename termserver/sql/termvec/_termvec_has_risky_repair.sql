-- Whether a word that the terminology lacks was taken for one of a term's, and may be a real word instead.
create or replace function _termvec_has_risky_repair(words _termvec_word_row[], named text[])
returns boolean
language plpgsql immutable parallel safe as $$
declare
    typed _termvec_word_row;
begin
    foreach typed in array words loop
        continue when typed.is_known or typed.is_aside;
        if not exists (
            select from unnest(typed.stands_for) as repair
            where (repair = any (named) or cardinality(typed.stands_for) = 1)
              and _termvec_is_harmless_slip(typed.word, repair)
        ) then
            return true;
        end if;
    end loop;
    return false;
end
$$;
