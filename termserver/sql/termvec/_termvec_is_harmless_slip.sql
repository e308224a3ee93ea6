-- Whether `typed` differs from `word` in a way that seldom gives another real word: a letter doubled or not,
-- inner vowels left out, or two letters swapped. A changed letter often does (dysphasia, dysphagia), and so
-- do a lost consonant (inulin) and a lost ending (gastrin, gastrinoma).
create or replace function _termvec_is_harmless_slip(typed text, word text)
returns boolean
language plpgsql immutable parallel safe as $$
begin
    if length(word) > 5 and length(typed) = length(word) then
        for i in 1 .. length(word) - 1 loop
            if typed = overlay(word placing reverse(substr(word, i, 2)) from i for 2) then
                return true;
            end if;
        end loop;
    end if;
    return _termvec_undoubled(typed) = _termvec_undoubled(word)
        or (translate(typed, 'aeiou', '') = translate(word, 'aeiou', '')
            and word like _termvec_spread(typed) and word ~ '^[a-z]{5,}$');
end
$$;
