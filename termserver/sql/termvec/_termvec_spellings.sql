-- A reading's words as text.
create or replace function _termvec_spellings(words _termvec_word_row[])
returns text[]
language plpgsql immutable parallel safe as $$
declare
    typed _termvec_word_row;
    spellings text[] := '{}';
begin
    foreach typed in array words loop
        spellings := spellings || typed.word;
    end loop;
    return spellings;
end
$$;
