-- The allowed concepts that have the phrase as a name, with or without its semantic tag, best first.
create or replace function _exact_terms(release integer, phrase text, allowed int4multirange)
returns table (concept_id integer, term_id integer)
language plpgsql stable parallel safe rows 1 as $$
declare
    whole text := nullif(normalise(phrase), '');
    untagged text := normalise(substring(phrase from '^(.+)\([^()]+\)\s*$'));
begin
    return query
    with named as (
        select t.* from stored_term t where t.release_id = release and t.normalised = whole
        union all
        select t.* from stored_term t
        where t.release_id = release and t.normalised = untagged
          and exists (
              select from stored_description d
              where d.release_id = release and d.concept_id = t.concept_id and d.active and d.type = 'fsn'
                and normalise(d.term) = whole)
    ), best as (
        select distinct on (t.concept_id) t.concept_id, t.id, c.code,
               array[t.type not in ('fsn', 'synonym'), t.term <> phrase, normalise(c.name) <> t.normalised]
                   as demerits
        from named t
        join stored_concept c on c.release_id = release and c.id = t.concept_id
        where allowed is null or t.concept_id <@ allowed
        order by t.concept_id, demerits, t.id
    )
    select best.concept_id, best.id from best order by best.demerits, best.code;
end
$$;
