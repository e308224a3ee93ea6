-- The active concepts that a retired one leads to, through any that were retired in their turn.
-- `association` is the first link. `is_equivalent`: every link is a SAME AS or a REPLACED BY, and none has a
-- rival of those kinds; otherwise a person must choose.
create or replace function replacements(code text, language text default null, terminology text default null)
returns table (concept_code text, concept_name text, association text, is_equivalent boolean)
language plpgsql stable parallel safe rows 2 as $$
#variable_conflict use_variable
declare
    release integer := release_id(terminology);
    retired integer := _concept_id(release, code);
begin
    return query
    with recursive chain (id, code, active, refset_code, is_equivalent) as (
        select c.id, c.code, c.active, null::text collate "C", true
        from stored_concept c
        where c.release_id = release and c.id = retired
        union
        select c.id, c.code, c.active, coalesce(chain.refset_code, link.refset_code),
               chain.is_equivalent and link.is_equivalent
        from chain
        cross join lateral (
            select m.refset_code, m.target,
                   m.kind = 'replacement' and min(m.target) over kinds = max(m.target) over kinds as is_equivalent
            from stored_member m
            where m.release_id = release and m.concept_id = chain.id and m.active
              and m.kind in ('replacement', 'alternative')
            window kinds as (partition by m.kind)
        ) as link
        join stored_concept c on c.release_id = release and c.code = link.target
        where not chain.active
    )
    select distinct on (chain.code)
           chain.code, _name(release, chain.code, language),
           coalesce(_name(release, chain.refset_code, language), chain.refset_code), chain.is_equivalent
    from chain
    where chain.active and chain.id <> retired
    order by chain.code, chain.is_equivalent desc, chain.refset_code;
end
$$;
