-- The one form in which training, indexes and queries see text: lower case, without accents, as words with
-- one space between them. It splits on separators, not on "non-letters", which would break Hindi and Thai
-- words. Signs that change a meaning are words of their own: + < > = %, a minus that ends a word or starts a
-- number, and / or ^ between digits. A decimal point or comma stays in its number.
-- Stored terms and vectors are made with it, so a change here needs a migration that makes them again.
create or replace function normalise(phrase text)
returns text
language plpgsql immutable strict parallel safe as $$
declare
    folded text := phrase;
begin
    -- Each step is skipped where it has nothing to do: a load runs this on a million terms.
    if octet_length(folded) <> length(folded) then
        folded := _fold_unicode(folded);
    end if;
    folded := lower(folded collate "C");
    if folded ~ '[^a-z0-9 ]' collate "C" then
        folded := regexp_replace(folded, '''s\M' collate "C", 's', 'g');
        folded := regexp_replace(
            folded,
            '[\x01-\x1f!-$&-*;?@[-\]_`{-\x7f]'  -- Punctuation.
            '|(?<![0-9])[,/:^]|[,/:](?![0-9])|\^(?!-?[0-9])'  -- More, unless it is between digits.
            '|,(?=[0-9][0-9,'']*-[^0-9])'  -- The comma of 1,2-dichloroethane.
            '|(?<=[a-z.])\.|\.(?![0-9])'  -- A full stop.
            '|-(?=[^ )0-9])(?!\.[0-9])|(?<=[^ (^])-(?=[0-9])|(?<![0-9])-(?=\s+\w)|^-(?![0-9.])'  -- A hyphen or a dash.
            collate "C", ' ', 'g');
        folded := regexp_replace(replace(folded, ':', '/'), '[-+<>=%/^]' collate "C", ' \& ', 'g');
    end if;
    return array_to_string(array_remove(string_to_array(folded, ' '), ''), ' ');
end
$$;
