-- The part of `normalise` for text beyond ASCII: case, accents, ligatures, and other scripts' punctuation.
create or replace function _fold_unicode(folded text)
returns text
language plpgsql immutable strict parallel safe as $$
declare
    unseen constant text :=
        '[\u0300-\u036f'  -- Accents.
        '\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f'  -- Hebrew and Arabic vowel points.
        '\u00ad\u061c\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufeff]';  -- Soft hyphens, joiners and direction marks.
    separators constant text :=
        '[\u0080-\u00b0\u00b2-\u00bf\u2000-\u206f'  -- Latin and general punctuation.
        '\u060c\u061b\u061f\u0964\u0965\u3000-\u3004\u3008-\u3011]';  -- Arabic, Indic and East Asian.
begin
    if folded ~ '[²³¹¼-¾⁰-⁹⅐-⅞]' collate "C" then  -- Unicode would make 10² into 102, and 1½ into 11/2.
        folded := regexp_replace(folded, '([0-9])(⁻?[²³¹⁰-⁹])' collate "C", '\1^\2', 'g');
        folded := regexp_replace(folded, '[¼-¾⅐-⅞]' collate "C", ' \&', 'g');
    end if;
    folded := regexp_replace(lower(normalize(folded, nfkd) collate pg_c_utf8), unseen, '', 'g');
    folded := replace(replace(replace(folded, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe');
    folded := replace(replace(folded, '≤', '<='), '≥', '>=');
    folded := translate(folded, 'øłđðıς’ʼ−‐‑–⁄·', 'olddiσ''''----/.');
    return regexp_replace(folded, separators, ' ', 'g');
end
$$;
