-- Flags for the signs that normalising drops, and that only one of a phrase and a term has:
-- "COVID-19 (-)", "-cough", "[ ] obese", "?asthma", "#femur" for a fracture, and "No. teeth", which denies nothing.
-- The dash of "- fever" may be a bullet, but in a review of systems it means no.
create or replace function _termvec_sign_flags(phrase text, term text)
returns text[]
language plpgsql immutable parallel safe as $$
declare
    negation constant text :=
        '¬|[(\[]\s*[-−–_]?\s*[)\]]|\m[Nn][Oo]\s*[,;.]\s*[[:alpha:]]'
        '|^[\s''"]*[-‐-―−－!]+(\s*[[:alpha:]]|\s+[0-9])';  -- A spreadsheet may put a quote before a dash.
begin
    return array_remove(array[
        case when (phrase ~ negation) <> (term ~ negation) then 'negation' end,
        case when phrase ~ '[?？¿~]' and term !~ '[?？¿~]' then 'doubt' end,
        case when phrase like '%#%' and term not like '%#%' and phrase ~ '#(?!\s*[0-9])' then 'unexplained_words' end
    ], null);
end
$$;
