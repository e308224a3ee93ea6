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
        if folded ~ '[²³¹¼-¾⁰-⁹⅐-⅞]' collate "C" then  -- Unicode would make 10² into 102, and 1½ into 11/2.
            folded := regexp_replace(folded, '([0-9])(⁻?[²³¹⁰-⁹])' collate "C", '\1^\2', 'g');
            folded := regexp_replace(folded, '[¼-¾⅐-⅞]' collate "C", ' \&', 'g');
        end if;
        folded := regexp_replace(
            lower(normalize(folded, nfkd) collate pg_c_utf8),
            '[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u00ad\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufeff]',
            '', 'g');
        folded := replace(replace(replace(folded, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe');
        folded := replace(replace(folded, '≤', '<='), '≥', '>=');
        folded := translate(folded, 'øłđðıς’ʼ−‐‑–⁄·', 'olddiσ''''----/.');
        folded := regexp_replace(
            folded, '[\u0080-\u00b0\u00b2-\u00bf\u060c\u061b\u061f\u0964\u0965\u2000-\u206f\u3000-\u3004\u3008-\u3011]', ' ', 'g');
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
