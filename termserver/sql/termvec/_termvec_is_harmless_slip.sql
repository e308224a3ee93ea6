-- Whether `typed` differs from `word` in a way that seldom gives another real word: a letter doubled or not,
-- inner vowels left out, or two letters swapped. A changed letter often does (dysphasia, dysphagia), and so
-- do a lost consonant (inulin) and a lost ending (gastrin, gastrinoma).
create or replace function _termvec_is_harmless_slip(typed text, word text)
returns boolean
language plpgsql immutable parallel safe as $$
begin
    return regexp_replace(typed, '(.)\1', '\1', 'g') = regexp_replace(word, '(.)\1', '\1', 'g')
        -- A regular expression made for the word would be compiled each time, and push others out of the cache.
        or (word ~ '^[a-z]{5,}$' and translate(typed, 'aeiou', '') = translate(word, 'aeiou', '')
            and word like regexp_replace(typed, '.(?=.)', '\&%', 'g'))
        or (length(word) > 5 and exists (
            select from generate_series(1, length(word) - 1) as i
            where typed = overlay(word placing reverse(substr(word, i, 2)) from i for 2)));
end
$$;
