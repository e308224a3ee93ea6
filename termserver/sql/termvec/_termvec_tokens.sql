-- A text's normalised words, with a comma between clauses, and with US and GB spellings, plurals and ways
-- of writing a number folded together. Folded words need not be real ones: terms and phrases fold alike.
create or replace function _termvec_tokens(phrase text)
returns text[]
language plpgsql immutable strict parallel safe as $$
declare
    folded text collate "C" := phrase;
    clauses text[] collate "C";
begin
    if strpos(folded, '-') > 0 then  -- Gastro-oesophageal and pre-auricular are written as one word too.
        folded := regexp_replace(
            folded, '\m([a-z]{3,}o|pre|post|sub|supra|intra|extra|inter|peri|hyper|over|under|multi)-(?=[a-z]{4})',
            '\1', 'gi');
    end if;
    if folded ~ '[,;:()?&↑↓]' then
        folded := replace(replace(replace(folded, '↑', ' increased '), '↓', ' decreased '), '&', ' and ');
        if strpos(folded, '?') > 0 and normalise(folded) <> '' then
            folded := replace(folded, '?', ' suspected ');
        end if;
        clauses := regexp_split_to_array(folded, ';|(?<![0-9])[,:]|[,:](?![0-9])|\((?!s\))|(?<!\(s)\)');
        for i in 1 .. cardinality(clauses) loop
            clauses[i] := nullif(normalise(clauses[i]), '');
        end loop;
        folded := array_to_string(clauses, ' , ');
    else
        folded := normalise(folded);
    end if;
    if folded ~ '[0-9]' then
        folded := regexp_replace(folded, '([0-9])(?:st|nd|rd|th)\M', '\1', 'g');
        folded := regexp_replace(folded, '[0-9](?=[a-z])|[a-z](?=[0-9])', '\& ', 'g');
        folded := ltrim(replace(replace(' ' || folded, ' .', ' 0.'), ' 0,', ' 0.'));
    end if;
    if folded ~ 'ae|oe|our|leuc|sulph|is(ed|ation|ing)|non|\mi[iv]*[abc]\M' then
        folded := regexp_replace(folded, '[ao]e(?=[a-z]{2}|a)', 'e', 'g');
        folded := regexp_replace(folded, '(?<=[a-z]{2})our', 'or', 'g');
        folded := regexp_replace(folded, '(?<=[a-z]{3})is(?=ed\M|ation|ing\M)', 'iz', 'g');
        folded := replace(replace(folded, 'leuc', 'leuk'), 'sulph', 'sulf');
        folded := regexp_replace(folded, '\m(non(?=[a-z]{4})|(?:i{1,3}|iv)(?=[abc]\M))', '\1 ', 'g');
    end if;
    if strpos(folded || ' ', 's ') > 0 then
        folded := regexp_replace(folded, '(?<=[a-z]{2})ies\M', 'y', 'g');
        folded := regexp_replace(folded, '(?<=[a-z]{2}[a-hj-rtv-z])(?<!\maid)s\M', '', 'g');
    end if;
    return string_to_array(folded, ' ');
end
$$;
